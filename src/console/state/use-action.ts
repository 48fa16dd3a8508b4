import { useRef, useState } from "preact/hooks";

export interface Action {
  busy: boolean;
  error: unknown;
  /** Does the work unless some is under way, so that a double tap acts once. */
  run(work: () => Promise<unknown>): Promise<void>;
}

export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  const running = useRef(false);
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    const error = await work().then(
      () => undefined,
      (reason: unknown) => reason,
    );
    running.current = false;
    setState({ busy: false, error });
  }
  return { busy: state.busy, error: state.error, run };
}
