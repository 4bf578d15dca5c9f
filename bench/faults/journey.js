export const START = 'Go to the checkout';
export const REVIEW = 'Review the order';
export const ORDER = 'Place the order';
export const APP_ID = 'com.example.shop';
