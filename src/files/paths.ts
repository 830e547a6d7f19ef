import { posix, win32 } from "node:path";

/** Path logic for one kind of file system. It never consults the process's working directory. */
export interface Paths {
  windows: boolean;
  separator: string;
  isAbsolute(path: string): boolean;
  /** `path`, taken from the absolute `base` if it is relative, with no `.`, `..` or final separator. */
  resolve(base: string, path: string): string;
  join(...parts: string[]): string;
  dirname(path: string): string;
  basename(path: string): string;
  extname(path: string): string;
}

/** `\\?\C:\a` and `\\?\UNC\host\a` are other spellings of `C:\a` and `\\host\a`. */
function withoutNamespace(path: string): string {
  return path.replace(/^[\\/]{2}[?.][\\/](?:(UNC)[\\/]|(?=[a-z]:[\\/]))/i, (_, unc) => unc ? "\\\\" : "");
}

export function pathsFor(windows = false): Paths {
  const { sep, isAbsolute, join, dirname, basename, extname } = windows ? win32 : posix;
  const resolve = windows
    ? (base: string, path: string): string => win32.resolve(base, withoutNamespace(path))
    : posix.resolve;
  return { windows, separator: sep, isAbsolute, resolve, join, dirname, basename, extname };
}

/** `path` with a leading `~` replaced, or `undefined` if it has one and there is no home. */
export function expandHome(path: string, home: string | undefined, { windows }: Paths): string | undefined {
  return (windows ? /^~($|[\\/])/ : /^~($|\/)/).test(path) ? home && home + path.slice(1) : path;
}

/** Windows opens a device for these names in any folder, with any extension. */
export function isWindowsDevice(path: string): boolean {
  return /^\\\\[.?]\\/.test(path) || /\\(con|prn|aux|nul|(com|lpt)[\d¹²³]|con(in|out)\$) *([.:][^\\]*)?$/i.test(path);
}
