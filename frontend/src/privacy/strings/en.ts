export default {
  yourData: "Your data",
  contents:
    "One zip file with your account details, classes, marks, comments, searches and recordings.",
  download: "Download my data",
  erase: "Erase this student…",
  eraseTitle: "Erase {{name}}?",
  consequences:
    "This deletes the account with all its recordings, marks, comments and logs, in every class. It cannot be undone. Only a note that you erased a student remains.",
  copies:
    "Backups and files that were downloaded earlier are not changed. To keep the work, switch the account off instead.",
  confirm: "Type {{username}} to confirm",
  eraseForGood: "Erase for good",
} as const;
