export { ClassesPage } from "./ClassesPage";
export { ClassPage } from "./ClassPage";
export { CodePage } from "./CodePage";
export { SettingsTab } from "./SettingsTab";
export { StudentsTab } from "./StudentsTab";
