import { useTranslation } from "react-i18next";
import { ApiError, NetworkError, TooLargeError } from "../api/problem";
import type { Notice } from "../api/types";
import { formatBytes } from "./format";

/** Returns a function that puts an error or a notice into the user's language. */
export function useExplain() {
  const { t } = useTranslation();
  return function explain(problem: Error | Notice): string {
    if (!(problem instanceof Error)) {
      // The message goes in as a value: as a template, a "{{" or "$t(" in a file's name would be read as code.
      const replace = { ...problem.params, english: problem.message };
      return t(problem.code, { ns: "notices", defaultValue: "{{english}}", replace });
    }
    if (problem instanceof NetworkError) return t("app.problems.network");
    if (problem instanceof TooLargeError) {
      return t("upload.tooLarge", {
        name: problem.fileName,
        limit: formatBytes(problem.limitBytes),
      });
    }
    if (!(problem instanceof ApiError)) return t("app.problems.unexpected");
    if (!problem.refusal) return t("app.problems.server", { status: String(problem.status) });
    return explain(problem.refusal);
  };
}
