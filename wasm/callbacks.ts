// C code can only call functions that are in its table, and a table only takes WebAssembly functions.
// These pass a call on to JavaScript, so that none has to be compiled at run time, which edge runtimes forbid.

declare function readBlock(self: u32, position: u32, target: u32, length: u32): i32;
declare function shouldPause(self: u32): i32;
declare function mapFont(self: u32, weight: i32, italic: i32, charset: i32, pitch: i32, face: u32, exact: u32): u32;
declare function fontData(self: u32, font: u32, table: u32, target: u32, length: u32): u32;

export function onReadBlock(self: u32, position: u32, target: u32, length: u32): i32 {
  return readBlock(self, position, target, length);
}

export function onShouldPause(self: u32): i32 {
  return shouldPause(self);
}

export function onMapFont(self: u32, weight: i32, italic: i32, charset: i32, pitch: i32, face: u32, exact: u32): u32 {
  return mapFont(self, weight, italic, charset, pitch, face, exact);
}

export function onFontData(self: u32, font: u32, table: u32, target: u32, length: u32): u32 {
  return fontData(self, font, table, target, length);
}
