export { Comparison } from "./Comparison";
export { DanceLearning } from "./DanceLearning";
export { FilmStudio } from "./FilmStudio";
export { ListeningFields } from "./ListeningFields";
export { QuizLearning } from "./QuizLearning";
export { QuizStudio } from "./QuizStudio";
export { TrackFacts } from "./TrackFacts";
export { TrackField } from "./TrackField";
