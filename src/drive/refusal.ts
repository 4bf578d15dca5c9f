/** The screen does not allow the action. The device is fine. */
export class Refusal extends Error {}
