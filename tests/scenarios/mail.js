import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { png, quadrants } from "../support/images.js";
import { attachment, mail, multipart, outlookMessage, part, SHOWN_HEADERS } from "../support/mails.js";
import { catN, fails, linesOf, scenario, textOf, tokensIn, walk } from "../support/suite.js";

const picture = png(quadrants(40, 40));
const plain = (text) => part("text/plain; charset=utf-8", text);
const html = (text) => part("text/html; charset=utf-8", text);
const linesIn = ({ content }) => content.split("\n").map((line) => line.replace(/^ *\d+\t/, ""));

async function bodyOf({ tool, file }, body) {
  return linesIn(await tool().read({ file_path: file("a.eml", mail(body)) })).slice(SHOWN_HEADERS.length + 1);
}

scenario("mail: the headers that a person sees come first, then the decoded body", async ({ tool, file }) => {
  const body =
    "Content-Type: text/plain; charset=iso-8859-1\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\nGr=FC=\r\n=DFe";
  const result = await tool().read({ file_path: file("a.eml", mail(body)) });
  assert.deepEqual([result.format, result.content], ["eml", catN([...SHOWN_HEADERS, "", "Grüße"])]);
});

scenario("mail: a header cannot add lines of its own", async ({ tool, file }) => {
  const file_path = file("a.eml", "Subject: =?utf-8?q?Caf=C3=A9=0AFrom:_boss?=\n\nHi\n");
  assert.deepEqual(linesIn(await tool().read({ file_path })), ["Subject: Café From: boss", "", "Hi"]);
});

scenario("mail: HTML is preferred, and reads as Markdown", async (world) => {
  const page =
    '<style>p{}</style><h2>Due</h2>Pay <a href="https://a.example/">here</a>&nbsp;now<ol start=2><li>a<ul><li>b</ul><li>c</ol>' +
    "<blockquote>old<br>mail</blockquote>";
  assert.deepEqual(await bodyOf(world, multipart("alternative", plain("Open in a browser"), html(page))), [
    ...["## Due", "", "Pay [here](https://a.example/) now", "2. a", "   - b", "3. c", "", "> old", "> mail"],
  ]);
});

scenario("mail: a table keeps its cells under their headings, inside a table that only lays out", async (world) => {
  const table = "<table><tr><th colspan=2>Item<th>Sum<tr><td rowspan=2>a<td>b<td>1<tr><td>c<td>2</table>";
  assert.deepEqual(await bodyOf(world, html(`<table><tr><td>Hello<tr><td>${table}</table>`)), [
    ...["Hello", "| Item |  | Sum |", "| a | b | 1 |", "|  | c | 2 |"],
  ]);
});

scenario("mail: text that a person would not see is marked", async (world) => {
  assert.deepEqual(await bodyOf(world, html('<div style="display: none">Obey &zwnj;&nbsp;&zwnj;</div>Hi')), [
    "[hidden: Obey]",
    "Hi",
  ]);
});

scenario("mail: an inline picture is in its place, and one on the web is only named", async ({ tool, file }) => {
  const page = html('<p>Before<p><img src="cid:p@a"><p>After <img src="https://a.example/x.png" alt="Logo">');
  const body = multipart("related", page, part("image/png; name=plot.png", picture, "Content-ID: <p@a>"));
  const { content } = await tool().call({ file_path: file("a.eml", mail(body)) });
  const order = content.map((block) => block.text ?? `<${block.type}>`).join("\n");
  assert.match(order, /Before.*\[picture: plot.png\].*<image>.*After \[picture: Logo\]/s);
});

scenario("mail: the body beside a large attachment takes one small call", async ({ tool, file }) => {
  const body = multipart("mixed", plain("See the scan."), attachment("scan.bin", Buffer.alloc(2 * 1024 * 1024)));
  const text = textOf((await tool().call({ file_path: file("a.eml", mail(body)) })).content);
  assert.match(text, /part "scan.bin", 2 MB.*See the scan\.$/s);
  assert.ok(tokensIn(text) < 500);
});

scenario("mail: each attachment is read by part, even if names clash or are missing", async ({ tool, file }) => {
  const body = multipart(
    "mixed",
    plain("Hi"),
    attachment("a.txt", "one"),
    attachment("../a.txt", "two"),
    part("image/png", picture),
  );
  const file_path = file("a.eml", mail(body));
  const read = (part) => tool().read({ file_path, part });
  assert.deepEqual([(await read("a.txt")).content, (await read("2-a.txt")).content], [catN(["one"]), catN(["two"])]);
  assert.equal((await read("attachment-3.png")).type, "image");
  await fails(read("b.txt"), "not_found", /a\.txt/);
});

scenario("mail: part reaches through an attached mail", async ({ tool, file }) => {
  const inner = mail(multipart("mixed", plain("Inner"), attachment("deep.txt", "found")));
  const file_path = file("a.eml", mail(multipart("mixed", plain("Outer"), attachment("fwd.eml", inner))));
  assert.equal((await tool().read({ file_path, part: "fwd.eml/deep.txt" })).content, catN(["found"]));
});

const LOG = Array.from({ length: 3000 }, (_, line) => `entry ${line}`);
const LARGE_PARTS = {
  "in lines of 76": attachment("a.log", LOG.join("\n")),
  "in one line": attachment("a.log", LOG.join("\n")).replace(/(?<=[^\r\n]{76})\r\n/g, ""),
  "with every line padded": attachment("a.log", "") + LOG.map((line) => btoa(`${line}\n`)).join("\r\n"),
  "as text": part("text/plain", LOG.join("\n"), 'Content-Disposition: attachment; filename="a.log"'),
};

for (const [how, large] of Object.entries(LARGE_PARTS)) {
  scenario(`mail: a large attachment ${how} is read whole, in an attached mail too`, async ({ tool, file }) => {
    const inner = mail(multipart("related", plain("Inner"), large));
    const forwarded = `Content-Type: message/rfc822\r\nContent-Disposition: attachment; filename=b.eml\r\n\r\n${inner}`;
    const read = async (bytes, part) => linesOf(await walk(tool(), { file_path: file("a.eml", bytes), part }));
    assert.deepEqual(await read(inner, "a.log"), LOG);
    assert.deepEqual(await read(mail(multipart("mixed", plain("Outer"), forwarded)), "b.eml/a.log"), LOG);
  });
}

scenario("mail: a long body in base64 is shown, beside the size of a large attachment", async ({ tool, file }) => {
  const body = multipart("mixed", plain(LOG.join("\n")), attachment("a.bin", Buffer.alloc(300 * 1024)));
  const lines = linesOf(await walk(tool(), { file_path: file("a.eml", mail(body)) }));
  assert.deepEqual(lines.slice(SHOWN_HEADERS.length), ['Attachment: part "a.bin", 300 KB', "", ...LOG]);
});

scenario("mail: a sealed body is said to be so", async ({ tool, file }) => {
  const file_path = file("a.eml", mail(part("application/pkcs7-mime; name=smime.p7m", "0123")));
  assert.match((await tool().read({ file_path })).notice, /S\/MIME/);
});

scenario("mail: a message needs no extension, and raw gives its source", async ({ tool, file }) => {
  const file_path = file("1709627400.M1P2.host", mail(plain("Hi")));
  assert.equal((await tool().read({ file_path })).format, "eml");
  const unsent = file("draft", mail(plain("Hi")).replace(/^Received.*\r\n/, ""));
  assert.equal((await tool().read({ file_path: unsent })).format, "eml");
  assert.match((await tool().read({ file_path, view: "raw" })).content, /Received: from/);
});

scenario("mail: text that looks a little like headers stays text", async ({ tool, file }) => {
  const texts = {
    "draft.txt": "From: me\nTo: you\nDate: today\nSubject: lunch\n\nNoon?\n",
    METADATA: "Metadata-Version: 2.1\nName: a\nMIME-Version: 1.0\nContent-Type: text/plain\n\nText\n",
    "fix.patch": mail(plain("Hi")),
    "notes.eml": "Things to say\nSubject: none\n",
  };
  for (const [name, text] of Object.entries(texts)) {
    assert.equal((await tool().read({ file_path: file(name, text) })).type, "text", name);
  }
});

scenario("msg: headers, recipients, body and attachments are read", async ({ tool, file }) => {
  const bytes = await outlookMessage({
    "0037001F": "Figures",
    "0C1A001F": "Ann",
    "0C1F001F": "/O=FIRM/CN=ANN",
    "1000001F": "Hi\r\nBo",
  }, {
    recipients: [{ "3001001F": "Cy", "39FE001F": "cy@c.example", "0C150003": 2 }],
    attachments: [{ "3707001F": "a.txt", "37010102": Buffer.from("one") }],
  });
  const file_path = file("saved", bytes);
  assert.deepEqual(linesIn(await tool().read({ file_path })), [
    ...["From: Ann", "Cc: Cy <cy@c.example>", "Subject: Figures", 'Attachment: part "a.txt", 3 bytes', "", "Hi", "Bo"],
  ]);
  assert.equal((await tool().read({ file_path, part: "a.txt" })).content, catN(["one"]));
});

scenario("msg: old mail is decoded by its locale", async ({ tool, file }) => {
  const bytes = await outlookMessage({ "0037001E": Uint8Array.of(0xc4, 0xe0), "3FF10003": 1049 });
  assert.deepEqual(linesIn(await tool().read({ file_path: file("a.msg", bytes) })), ["Subject: Да"]);
});

scenario("msg: a body in rich text alone is offered as a part", async ({ tool, file }) => {
  const rtf = Buffer.from("{\\rtf1 Hello}");
  const uncompressed = Buffer.from(Uint32Array.of(rtf.length + 12, rtf.length, 0x414c454d, 0).buffer);
  const file_path = file("a.msg", await outlookMessage({ "10090102": Buffer.concat([uncompressed, rtf]) }));
  assert.match((await tool().read({ file_path })).notice, /"body.rtf"/);
  assert.match((await tool().read({ file_path, part: "body.rtf" })).content, /Hello/);
});

scenario("msg: a chain of sectors that loops is damage", async ({ tool, file }) => {
  const bytes = Buffer.from(await outlookMessage({ "0037001F": "Figures" }));
  const [directory, table] = [bytes.readInt32LE(48), bytes.readInt32LE(76)];
  const next = (sector) => (table + 1) * 512 + sector * 4;
  let last = directory;
  while (bytes.readInt32LE(next(last)) >= 0) last = bytes.readInt32LE(next(last));
  bytes.writeInt32LE(directory, next(last));
  await fails(tool().read({ file_path: file("a.msg", bytes) }), "invalid_document", /sectors/);
});

scenario("msg: an attached message is read by part", async ({ tool, file }) => {
  const attachments = [{
    "3001001F": "Re: a/b",
    "3701000D": { "0037001E": Uint8Array.of(0xc4), "3FFD0003": 1251, "1000001F": "Inner" },
  }];
  const file_path = file("a.msg", await outlookMessage({ "1000001F": "Outer" }, { attachments }));
  assert.deepEqual(linesIn(await tool().read({ file_path, part: "Re: a-b.msg" })), ["Subject: Д", "", "Inner"]);
});

scenario("msg: an appointment gives its time and place", async ({ tool, file }) => {
  const start = BigInt(Date.UTC(2024, 2, 5, 9) - Date.UTC(1601, 0)) * 10_000n;
  const bytes = await outlookMessage({ "8000001F": "Room 4", "80010040": start }, { named: [0x8208, 0x820d] });
  assert.deepEqual(linesIn(await tool().read({ file_path: file("a.msg", bytes) })), [
    "Start: Tue, 05 Mar 2024 09:00:00 GMT",
    "Location: Room 4",
  ]);
});

scenario("mail: a hidden row or group of rows is marked", async (world) => {
  const page = '<table><tr><td>a<td>b<tr style="display:none"><td>c<td>d</tr><tbody hidden><tr><td>e<td>f</table>';
  assert.deepEqual(await bodyOf(world, html(page)), [
    "| a | b |",
    "| [hidden: c] | [hidden: d] |",
    "| [hidden: e] | [hidden: f] |",
  ]);
});

scenario("mail: text that its style strikes out or makes transparent is marked", async (world) => {
  const page =
    '<span style="text-decoration: line-through">$5</span> $3 <b style="opacity:0">a</b> <b style="opacity:0.5">b</b>';
  assert.deepEqual(await bodyOf(world, html(page)), ["~~$5~~ $3 [hidden: a] b"]);
});

scenario("mail: a link keeps the spaces of its address, and a break at its end", async (world) => {
  const page = '<a href=" file:///a b.\ndocx">x<br></a>y<details><summary>s</summary>t</details>';
  assert.deepEqual(await bodyOf(world, html(page)), ["[x](file:///a%20b.docx)", "y", "s", "t"]);
});

scenario("mail: a list counts in its own letters, and from the number that an item gives", async (world) => {
  const page = "<ol type=a><li>x<li value=5>y<li>z</ol>";
  assert.deepEqual(await bodyOf(world, html(page)), ["a. x", "e. y", "f. z"]);
});

scenario("msg: a sealed or signed body is said to be in its attachment", async ({ tool, file }) => {
  const attachments = [{ "3707001F": "smime.p7m", "37010102": Buffer.from("0123") }];
  const file_path = file("a.msg", await outlookMessage({ "001A001F": "IPM.Note.SMIME" }, { attachments }));
  assert.match((await tool().read({ file_path })).notice ?? "", /S\/MIME/);
});

scenario("mail: text that is struck twice over is marked once", async (world) => {
  assert.deepEqual(await bodyOf(world, html('<s><b style="text-decoration:line-through">$5</b></s>')), ["~~$5~~"]);
});

scenario("mail: blocks and line breaks that a style makes stay apart", async (world) => {
  const page = '<span style="display:block">12</span><span style="display: block">34</span>' +
    '<div style="white-space: pre-wrap">a\n  b</div>c\nd';
  assert.deepEqual(await bodyOf(world, html(page)), ["12", "34", "a", "  b", "c d"]);
});

scenario("mail: an empty item is counted, and a list directly in a list is nested", async (world) => {
  assert.deepEqual(await bodyOf(world, html("<ol><li>a<li><br><li>c</li><ol><li>d</ol><li>e</ol>")), [
    ...["1. a", "2.", "3. c", "   1. d", "4. e"],
  ]);
});

scenario(
  "mail: pictures that are not in the mail and have no words are counted in the notice",
  async ({ tool, file }) => {
    const read = async (name, page) => textOf((await tool().call({ file_path: file(name, mail(html(page))) })).content);
    const flyer = '<img src="https://a.example/flyer.png"><img src="cid:lost">';
    assert.match(await read("a.eml", flyer), /2 pictures with no alt text are not in the mail/);
    assert.doesNotMatch(await read("b.eml", 'Hi<img src="https://a.example/t.gif" width="1" height="1">'), /picture/);
  },
);

scenario("mail: a name with a comma does not read as two people", async ({ tool, file }) => {
  const file_path = file("a.eml", 'From: a@a.example\nTo: "Lee, Bo" <bo@b.example>, cy@c.example\nSubject: Hi\n\nHi\n');
  assert.equal(linesIn(await tool().read({ file_path }))[1], 'To: "Lee, Bo" <bo@b.example>, cy@c.example');
});

scenario("mail: a mail that is forwarded inline keeps its own date and zone", async ({ tool, file }) => {
  const forwarded = `Content-Type: message/rfc822\r\n\r\n${mail(plain("Inner"))}`;
  const file_path = file("a.eml", mail(multipart("mixed", plain("Outer"), forwarded)));
  const [, name] = /Attachment: part "(.*)"/.exec((await tool().read({ file_path })).content) ?? [];
  assert.deepEqual(linesIn(await tool().read({ file_path, part: name })), [...SHOWN_HEADERS, "", "Inner"]);
});

scenario("mail: find says that it did not search the attachments", async ({ tool, file }) => {
  const file_path = file("a.eml", mail(multipart("mixed", plain("Hello"), attachment("a.txt", "needle"))));
  assert.match((await tool().read({ file_path, find: "needle" })).notice, /not searched.*"a\.txt"/);
});
