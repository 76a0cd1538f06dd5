import type { FlatNode } from "./flat-tree.js";

export const areaOf = ({ rect }: FlatNode): number => rect.width * rect.height;
export const isMedia = ({ tag }: FlatNode): boolean => ["img", "svg", "canvas", "video"].includes(tag);
