export { HumPage } from "./HumPage";
export { NotesPage } from "./NotesPage";
export { SearchPage } from "./SearchPage";
