import { useClasses } from "../classrooms/classes";

/** The classes that work can be set for, as a select's options. */
export function useClassChoices() {
  return useClasses()
    .data?.filter(({ teaching, archived }) => teaching && !archived)
    .map(({ id, name, term }) => ({
      value: String(id),
      label: term ? `${name} · ${term.name}` : name,
    }));
}
