export { DancePage } from "./DancePage";
