import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  readAll: "全部标为已读",
  unread: "未读",
  emptyForStudent: "新作业、成绩和老师的评语都会显示在这里。",
  emptyForTeacher: "学生提交的作业和回复都会显示在这里。",
  toHomework: "查看作业",
  toClasses: "前往我的班级",
  reply: "{{name}} 在“{{title}}”里留言了",
  news: {
    assigned: "新作业：{{title}}",
    submitted: "有新录音待批改：{{title}}",
    marked: "已批改：{{title}}",
    again: "请重录：{{title}}",
    comment: "老师在“{{title}}”里留言了",
  },
} satisfies Chinese<typeof en>;
