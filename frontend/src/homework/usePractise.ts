import { useNavigate } from "react-router";
import type { Homework } from "./standing";

/** Returns a function that goes to the music and loops one bar of it. */
export function usePractise({ id }: Homework) {
  const navigate = useNavigate();
  return (bar: number) =>
    void navigate(`/homework/${id}/learn?bar=${bar}`, { preventScrollReset: true });
}
