export { HomeworkPage } from "./HomeworkPage";
export { ListPage } from "./ListPage";
