export const LATE = Symbol('late');

/**
 * Work that may outlast the call that began it. The next call joins it, so that nothing is done twice, and an
 * outcome is kept until a call has been given it, so that no failure is lost.
 */
export class Errands<Result> {
  readonly #underWay = new Map<string, Promise<Result>>();

  async join(key: string, begin: () => Promise<Result>, seconds: number): Promise<Result | typeof LATE> {
    const work = this.#underWay.get(key) ?? begin();
    this.#underWay.set(key, work);
    if (!(await settlesWithin(work, seconds))) return LATE;
    this.#underWay.delete(key);
    return work;
  }
}

function settlesWithin(work: Promise<unknown>, seconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, seconds * 1000, false).unref();
    void Promise.allSettled([work]).then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
