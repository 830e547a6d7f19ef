import { Buffer } from "node:buffer";
import { attachment, mail, multipart, outlookMessage, part } from "../support/mails.js";

export const samples = [
  {
    format: "eml",
    name: "a.eml",
    content: () =>
      Buffer.from(mail(multipart("mixed", part("text/html", "<p>See <b>these</b>."), attachment("a.txt", "one")))),
    shows: "See these.",
  },
  {
    format: "msg",
    name: "a.msg",
    content: () => outlookMessage({ "0037001F": "Figures", "1000001F": "See these." }),
    shows: "See these.",
  },
];
