export default {
  title: "My progress",
  practiceTime: "Practice time",
  grades: "Grades",
  gradeScale: "From 0 to 100, in order of due date. A hollow dot is an automatic score.",
  indicators: "Skills over time",
  indicatorScale: "Measured automatically in each submitted take: the first, then the latest.",
  watched: "Seen by the teacher",
  watchedScale: "Marked from video: the first, then the latest.",
  byWeek: "Practice by week",
  weekOf: "Week of {{day}}",
  ownPractice:
    "The length of the takes you have kept, in minutes and seconds. Your teachers see this time, but never your practice takes or their scores.",
  theirPractice:
    "The length of the takes that the student has kept, in minutes and seconds. The practice takes themselves, and their scores, are private.",
  noPractice: "Nothing has been recorded yet.",
  empty: "Progress will show here once there are assignments.",
  toHomework: "Go to my homework",
} as const;
