/** Every customer has the same wallet, and is sent the same code. */
export const wallet = { pin: '4471', code: '902215', accountNumber: '5310 0274 8816', balance: 8450 };
