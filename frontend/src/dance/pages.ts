export { DancePage } from "./DancePage";
export { LessonPage } from "./lessons/LessonPage";
export { LessonsTab } from "./lessons/LessonsTab";
export { TaggingPage } from "./vocabularies/TaggingPage";
export { VocabulariesTab } from "./vocabularies/VocabulariesTab";
export { VocabularyPage } from "./vocabularies/VocabularyPage";
