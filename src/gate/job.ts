import type { Logger } from "pino";
import { describeError } from "../log.js";
import { SECOND } from "../time.js";

/** Background work that never overlaps itself and survives its own failures. */
export class Job {
  private running: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private again = false;
  private failing = false;
  stopped = false;

  /** `work` returns the milliseconds until it should run again, or undefined to wait for a kick. */
  constructor(
    private readonly name: string,
    private readonly log: Logger,
    private readonly work: (job: Job) => Promise<number | undefined>,
  ) {}

  /** Runs it now, or once more if it is running. */
  kick(): this {
    if (this.running) this.again = true;
    else if (!this.stopped) this.running = this.run();
    return this;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.running;
  }

  private async run(): Promise<void> {
    clearTimeout(this.timer);
    // Yields, so that `running` is set before the work can kick this job again.
    await undefined;
    let waitMs: number | undefined = SECOND;
    try {
      waitMs = await this.work(this);
      if (this.failing) this.log.info({ job: this.name }, "background work has recovered");
      this.failing = false;
    } catch (error) {
      if (!this.failing)
        this.log.error({ job: this.name, error: describeError(error) }, "background work failed; retrying");
      this.failing = true;
    }
    this.running = undefined;
    const again = this.again && !this.failing;
    this.again = false;
    if (this.stopped) return;
    if (again) this.timer = setTimeout(() => this.kick(), 0);
    else if (waitMs !== undefined) this.timer = setTimeout(() => this.kick(), waitMs);
  }
}
