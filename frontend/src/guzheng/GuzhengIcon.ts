import { createLucideIcon } from "lucide-react";

/** The instrument on its stand, with three bridges under a string. */
export const GuzhengIcon = createLucideIcon("guzheng", [
  ["path", { key: "body", d: "M2 11h20v4H2zM6 15l-1.5 6M18 15l1.5 6" }],
  ["path", { key: "string", d: "M2 11l5-6h10l5 6M7 5v6M12 5v6M17 5v6" }],
]);
