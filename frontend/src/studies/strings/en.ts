export default {
  tabs: { cohorts: "Cohorts", experiments: "Studies", surveys: "Surveys" },
} as const;
