export { NotesPage } from "./NotesPage";
export { SearchPage } from "./SearchPage";
