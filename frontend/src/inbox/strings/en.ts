export default {
  readAll: "Mark all read",
  unread: "Unread",
  emptyForStudent: "New homework, marks and your teacher's comments will arrive here.",
  emptyForTeacher: "Submissions and your students' replies will arrive here.",
  toHomework: "See your homework",
  toClasses: "Go to your classes",
  reply: "{{name}} wrote about {{title}}",
  news: {
    assigned: "New homework: {{title}}",
    submitted: "New takes to mark: {{title}}",
    marked: "Marked: {{title}}",
    again: "Play it again: {{title}}",
    comment: "Your teacher wrote about {{title}}",
  },
} as const;
