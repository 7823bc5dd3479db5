export { DesignPage, RedesignPage } from "./design/DesignPage";
export { StudiesTab } from "./StudiesTab";
export { StudyPage } from "./StudyPage";
