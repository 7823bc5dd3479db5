export { AssignmentPage } from "./AssignmentPage";
export { BulkPage } from "./bulk/BulkPage";
export { EditAssignmentPage, NewAssignmentPage } from "./form/FormPages";
