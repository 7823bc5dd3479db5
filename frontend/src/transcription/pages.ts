export { SingPage } from "./SingPage";
export { TranscriptPage } from "./TranscriptPage";
