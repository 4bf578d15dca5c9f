/** Where the shop delivers. Each of these has five-digit postcodes. */
export const countries = ['France', 'Germany', 'Italy', 'Spain', 'United States'];
