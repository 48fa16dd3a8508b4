import type { Gate } from "../gate/gate.js";
import type { Job } from "../gate/job.js";
import { startFollower } from "./history/follower.js";

/** Starts the background work that the history and the dashboard need. */
export const startModeration = (gate: Gate): Job[] => [startFollower(gate)];
