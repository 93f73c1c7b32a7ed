import type { TaskStep } from "../../../programs/program.ts";
import { justTasks } from "./justfile.ts";
import { makeTasks } from "./makefile.ts";
import { packageScriptsIn, packageTasks } from "./package-scripts.ts";
import type { Task, TaskFiles } from "./task.ts";

const RUNNERS = { package: packageTasks, make: makeTasks, just: justTasks };

/** The scripts that a task runner would give to a shell, in order. */
export function tasksOf(step: TaskStep, cwd: string, files: TaskFiles): Task[] {
  return RUNNERS[step.runner](step, cwd, files);
}

export function packageScriptTexts(manifest: string): string[] {
  return [...packageScriptsIn(manifest).values()];
}
