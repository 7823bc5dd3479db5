export { SurveyPage } from "./SurveyPage";
export { SurveysTab } from "./SurveysTab";
