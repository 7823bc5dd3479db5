export { CourseTab } from "./CourseTab";
export { DrillsTab } from "./DrillsTab";
export { GuzhengPage } from "./GuzhengPage";
export { SignsTab } from "./SignsTab";
export { TunerTab } from "./tuner/TunerTab";
