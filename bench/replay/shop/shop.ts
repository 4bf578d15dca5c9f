import { z } from 'zod';

// These are the schemas of e2e/specs. A flow is found by its goal and its output's shape, so they have to stay equal.
export const Cart = z.object({
  items: z.array(z.object({ name: z.string(), quantity: z.number(), lineTotal: z.number() })),
  shipping: z.number().describe('0 when it is free'),
  total: z.number().describe('in dollars'),
});
export const Products = z.array(z.object({ name: z.string(), price: z.number().describe('in dollars') }));
export const Prices = z.array(z.number().describe('the price of a product'));
export const ProductPage = z.object({ price: z.number(), stock: z.number().describe('how many are left') });
export const Orders = z.array(
  z.object({
    number: z.string().describe('digits only'),
    date: z.date(),
    status: z.enum(['Processing', 'Shipped', 'Delivered', 'Cancelled']),
    lines: z.array(z.object({ product: z.string(), quantity: z.number() })),
    total: z.number(),
  }),
);
export const Settings = z.object({
  darkMode: z.boolean(),
  newsletter: z.boolean(),
  orderUpdates: z.boolean(),
  monthlyBudget: z.number(),
});

export type Address = Record<'name' | 'street' | 'city' | 'postcode' | 'country', string>;

/** What the journeys ask of the shop: one method for each goal or claim of the example's specs. */
export interface Shop {
  /** Steps taken so far, counted as a flow counts them. */
  readonly actions: number;

  signIn(email: string, password: string): Promise<unknown>;
  /** Resolves to the refusal. */
  failToSignIn(email: string, password: string): Promise<string>;
  signOut(): Promise<unknown>;
  seeSignedIn(email: string): Promise<unknown>;
  seeSignInForm(): Promise<unknown>;

  search(query: string): Promise<unknown>;
  readProducts(): Promise<z.output<typeof Products>>;
  openShop(): Promise<z.output<typeof Prices>>;
  openProduct(product: string): Promise<z.output<typeof ProductPage>>;
  seeAddButton(): Promise<unknown>;

  addToCart(product: string): Promise<unknown>;
  openCart(): Promise<unknown>;
  readCart(): Promise<z.output<typeof Cart>>;
  raiseToThree(product: string): Promise<unknown>;
  remove(product: string): Promise<unknown>;
  seeInCart(product: string): Promise<unknown>;
  seeNotInCart(product: string): Promise<unknown>;

  goToCheckout(): Promise<unknown>;
  /** Resolves to the order's number. */
  orderExpress(address: Address): Promise<string>;
  failToOrder(address: Address): Promise<unknown>;
  seePostcodeError(): Promise<unknown>;
  openOrders(): Promise<z.output<typeof Orders>>;

  openSettings(): Promise<unknown>;
  swapSubscriptions(): Promise<unknown>;
  setBudget(dollars: number): Promise<unknown>;
  sortBy(order: string): Promise<unknown>;
  readSettings(): Promise<z.output<typeof Settings>>;
}
