import { strToU8, zipSync } from "fflate";

const cellXml = (cell, reference) => {
  if (cell === undefined) return "";
  if (typeof cell === "number") return `<c r="${reference}"><v>${cell}</v></c>`;
  if (cell.startsWith("#")) return `<c r="${reference}" t="e"><v>${cell}</v></c>`;
  return `<c r="${reference}" t="inlineStr"><is><t>${cell}</t></is></c>`;
};

/** An .xlsx file with the given sheets, each a list of rows. `tail` is XML that follows each sheet's rows. */
export function workbook(sheets, { moreRows = "", tail = "" } = {}) {
  const names = Object.keys(sheets);
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const each = (xml) => names.map(xml).join("");
  const files = {
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${each((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, i) => `<Relationship Id="r${i}" Type="${type}/worksheet" Target="worksheets/s${i}.xml"/>`)}</Relationships>`,
  };
  for (const [i, name] of names.entries()) {
    const rows = sheets[name].map(
      (row, r) => `<row r="${r + 1}">${row.map((cell, c) => cellXml(cell, `${"ABCDEFG"[c]}${r + 1}`)).join("")}</row>`,
    );
    files[`xl/worksheets/s${i}.xml`] =
      `<worksheet><sheetData>${rows.join("")}${moreRows}</sheetData>${tail}</worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])), { level: 1 });
}
