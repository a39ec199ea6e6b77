// The types that the editor's scripts share.

/// <reference types="codemirror" />
/// <reference types="codemirror/addon/comment/comment" />
/// <reference types="codemirror/addon/edit/matchbrackets" />

interface SourceFile {
  path: string;
  text: string;
}
interface Sources {
  files: SourceFile[];
  /** The paths of the files that the editor cannot hold. */
  leftOut: string[];
  /** Such as `version 3`. */
  origin: string;
}
interface Draft extends Sources {
  key: string;
  /** Changes each time that it is stored. */
  revision: string;
  time: number;
  isSetAside: boolean;
  /** The id of the upload that has the same code. */
  sentAs: number | null;
}
