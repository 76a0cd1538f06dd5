// Apart from the icons of the bar, so that they load only with the panels that draw them.
export const COPY = "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8";
export const TICK = "m3.5 8.5 3 3 6-7";
