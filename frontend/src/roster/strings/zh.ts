import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  title: "导入名单",
  lead: "教务处给的名单可以直接使用。保存之前，你可以先核对每一位学生。",
  formats: "支持 Excel、CSV、TSV 和 OneRoster，最多 {{rows}} 行、{{size}}。",
  paste: {
    label: "或从表格中粘贴",
    advice: "复制学号和姓名；如果有表头，请一并复制。",
    name: "粘贴的名单",
    preview: "预览",
  },
  startAgain: "重新选择",
  sheet: "工作表",
  allSheets: "所有含学生名单的工作表",
  columns: {
    change: "手动指定各列",
    question: "各列分别是什么？",
    advice: "姓名必须指定，可以是一列，也可以分为姓、名两列。学生用学号登录，没有学号时用邮箱。",
    headerRow: "表头所在行",
    noHeader: "没有表头",
    none: "名单中没有",
    number: "学号",
    name: "姓名",
    family_name: "姓",
    given_name: "名",
    email: "邮箱",
  },
  admission: {
    created: "新学生",
    added: "已有账号",
    restored: "重新加入",
    invited: "邀请加入",
    already_in: "已在班级",
    already_invited: "已邀请过",
  },
  whyInvited: "已有账号但不在你任何班级中的学生会收到邀请，本人接受后才会加入。",
  students: "名单中的学生",
  import_other: "导入 {{count}} 名学生",
  nothingNew: "名单中的学生都已在班级中或已邀请过，无需导入。",
  done: {
    title: "名单已导入",
    advice: "请给每位新学生发一张登录条，上面印有一次性密码。",
    slips: "打印登录条",
    students: "查看学生",
  },
  export: {
    title: "导出名单",
    advice: "如果要用 Excel 打开，请下载 Excel 文件：Excel 打开 CSV 时会去掉学号开头的 0。",
  },
} satisfies Chinese<typeof en>;
