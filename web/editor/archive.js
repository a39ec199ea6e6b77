// Packs the editor's files into one, to send or to download.
"use strict";

const TAR_BLOCK = 512;

/** One member of a GNU tar file: its header, its content, and the padding to a whole block.
 * @param {string} name @param {string} type @param {string} text */
function tarMember(name, type, text) {
  const encoder = new TextEncoder();
  const content = encoder.encode(text);
  const header = new Uint8Array(TAR_BLOCK);
  const put = (/** @type {number} */ at, /** @type {string} */ field) =>
    header.set(encoder.encode(field).slice(0, 100), at);
  put(0, name);
  put(100, "0000644");
  put(124, content.length.toString(8));
  put(136, Math.floor(Date.now() / 1000).toString(8));
  put(148, " ".repeat(8)); // the checksum counts its own field as spaces
  put(156, type);
  put(257, "ustar  ");
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  put(148, `${checksum.toString(8).padStart(6, "0")}\0`);
  return [header, content, new Uint8Array(-content.length & (TAR_BLOCK - 1))];
}

/** @param {SourceFile[]} files */
function tarOf(files) {
  const members = files.flatMap(({ path, text }) => [
    // A name that does not fit into a header is a member of its own, before the file.
    ...(new Blob([path]).size < 100 ? [] : tarMember("././@LongLink", "L", `${path}\0`)),
    ...tarMember(path, "0", text),
  ]);
  return new Blob([...members, new Uint8Array(2 * TAR_BLOCK)], { type: "application/x-tar" });
}

/** @param {string} name @param {SourceFile[]} files */
function downloadFiles(name, files) {
  html("a", { href: URL.createObjectURL(tarOf(files)), download: name }).click();
}
