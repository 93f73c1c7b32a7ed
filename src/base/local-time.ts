function shifted(time: Date): string {
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return Number.isNaN(local.getTime()) ? "" : local.toISOString();
}

/** `2026-03-01`, in the user's time zone. */
export function localDay(time: Date): string {
  return shifted(time).slice(0, 10);
}

/** `2026-03-01 14:05:09`, in the user's time zone. */
export function localTime(time: string): string {
  return shifted(new Date(time)).slice(0, 19).replace("T", " ");
}
