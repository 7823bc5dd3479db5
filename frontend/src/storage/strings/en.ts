export default {
  title: "Your storage",
  used: "{{used}} of {{quota}} used",
  unlimited: "{{used}} used, with no limit",
  counted: "Your takes, hums and unfinished uploads all count.",
  free: "Free some room",
  practice: "Practice takes, largest first",
  advice: "Submitted work stays. If you need more room for it, ask your teacher.",
  none: "You have no practice takes to delete.",
  deleteOf: "Delete: {{title}}, {{moment}}",
  hums: "Your hums can be deleted on the Hum page",
  quota: {
    title: "Storage for each student",
    advice:
      "An upload past the limit is refused, and waits in the student's browser until they make room. Lowering the limit deletes nothing. Teachers have no limit.",
    field: "Limit in GB",
    placeholder: "No limit",
  },
  retention: {
    title: "Old recordings",
    advice:
      "Students' sound and video can be removed after a time. Marks, assessments and comments stay. So do teachers' recordings, work that waits for a mark, and the tests of a running study.",
    field: "Remove them after this many days",
    hint: "30 or more. Leave it empty to keep them.",
    placeholder: "Keep them for ever",
    review: "Review and save",
    off: "Recordings are kept for ever.",
    on: "Recordings are removed after {{days}} days.",
    confirm: "Remove recordings after {{days}} days?",
    recordings: "Recordings to remove now",
    freed: "Room freed",
    choirs: "Virtual choirs made from them",
    warning:
      "Removal starts within about 20 minutes, and goes on as more recordings reach this age. Only a backup can bring one back.",
    turnOn: "Remove old recordings",
  },
} as const;
