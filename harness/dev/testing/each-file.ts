import { afterAll } from "vitest";
import { stopResidents } from "./command.ts";

afterAll(stopResidents);
