import { binaryWorkbook, odsCell, odsParts, odsRow, odsTable, ordersParts } from "../support/workbooks.js";
import { zip } from "../support/zip.js";

const sheets = () => ({ Stock: { "!ref": "A1:B1", A1: { t: "s", v: "Bolts" }, B1: { t: "n", v: 0.25, z: "0%" } } });

export const samples = [
  { format: "xlsx", name: "a.xlsx", content: () => zip(ordersParts(5)), shows: "Customer 5 | South" },
  { format: "xls", name: "a.xls", content: () => binaryWorkbook("xls", sheets()), shows: "Bolts | 25%" },
  { format: "xlsb", name: "a.xlsb", content: () => binaryWorkbook("xlsb", sheets()), shows: "Bolts | 25%" },
  {
    format: "ods",
    name: "a.ods",
    content: () => zip(odsParts(odsTable("Stock", [odsRow([odsCell("Bolts"), odsCell("25%")])]))),
    shows: "Bolts | 25%",
  },
];
