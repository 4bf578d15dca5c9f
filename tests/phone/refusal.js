/** An error that reaches the client as the one of Appium's that has this class name. */
export function refusal(name, message) {
  return Object.assign(new Error(message), { name });
}

/** For what the real driver does and this one does not, so that it is never mistaken for a fault of the caller. */
export function notSimulated(what) {
  return refusal('NotImplementedError', `The simulated phone does not have ${what}.`);
}

export function oneOf(allowed, value, what) {
  if (allowed.includes(value)) return value;
  throw refusal('InvalidArgumentError', `Unknown ${what} '${value}'. Only ${JSON.stringify(allowed)} are supported`);
}
