export { HumPage } from "./HumPage";
export { SearchPage } from "./SearchPage";
