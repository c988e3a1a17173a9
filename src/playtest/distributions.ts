/**
 * The few distributions that intervals need. The formulas are those of the NIST Digital Library of Mathematical
 * Functions (DLMF), by whose numbers they are named here. They are our own because they must run in a browser at
 * once: of the kept libraries, cephes has to be awaited there, and stdlib's four functions bring over 200 packages.
 */
const PRECISION = 1e-15;
const TINY = 1e-300;

/** Stirling's series (5.11.1), after stepping up to where four terms are enough. */
function logGamma(x: number): number {
  if (x < 20) return logGamma(x + 1) - Math.log(x);
  const series = (1 / 12 - (1 / 360 - (1 / 1260 - 1 / 1680 / x ** 2) / x ** 2) / x ** 2) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}

/** b(0) + a(1) / (b(1) + a(2) / (b(2) + ...)), by Lentz's method. */
function continuedFraction(a: (n: number) => number, b: (n: number) => number): number {
  let [value, above, below] = [b(0), b(0), 0];
  for (let n = 1, step = 0; Math.abs(step - 1) > PRECISION; n++) {
    above = b(n) + a(n) / above || TINY;
    below = 1 / (b(n) + a(n) * below || TINY);
    step = above * below;
    value *= step;
  }
  return value;
}

/** The regularised incomplete beta function (8.17.22). Its fraction converges quickly only below the mean. */
export function betaBelow(x: number, a: number, b: number): number {
  if (x > (a + 1) / (a + b + 2)) return 1 - betaBelow(1 - x, b, a);
  const numerator = (n: number): number => {
    const m = n >> 1;
    return ((n % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m)) * x) / ((a + n - 1) * (a + n));
  };
  const scale = Math.exp(a * Math.log(x) + b * Math.log1p(-x) + logGamma(a + b) - logGamma(a) - logGamma(b));
  return scale / a / continuedFraction(numerator, () => 1);
}

/** The regularised upper incomplete gamma function: by a series (8.7.1) near zero, and by a fraction (8.9.2) beyond. */
function gammaAbove(x: number, a: number): number {
  const scale = Math.exp(a * Math.log(x) - x - logGamma(a));
  if (x > a + 1) {
    return (
      scale /
      continuedFraction(
        (n) => n * (a - n),
        (n) => x + 2 * n + 1 - a,
      )
    );
  }
  let sum = 0;
  for (let n = 1, term = 1 / a; term > PRECISION * sum; term *= x / (a + n++)) sum += term;
  return 1 - scale * sum;
}

/** Where a falling function of a positive number comes down to `level`, by bisection. */
function pointOf(tail: (x: number) => number, level: number): number {
  if (Number.isNaN(tail(1) + level)) return Number.NaN;
  let [low, high] = [0, 1];
  while (high < Number.MAX_SAFE_INTEGER && tail(high) > level) [low, high] = [high, 2 * high];
  for (let halvings = 0; halvings < 40; halvings++) {
    const middle = (low + high) / 2;
    if (tail(middle) > level) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** The value that chi-squared is above with chance `level`. */
export function chiSquaredPoint(level: number, freedom: number): number {
  return pointOf((x) => gammaAbove(x / 2, freedom / 2), level);
}

const normalPoints = new Map<number, number>();

/** The distance from zero that a standard normal variable is beyond, on either side, with chance `level`. */
export function normalPoint(level: number): number {
  const point = normalPoints.get(level) ?? Math.sqrt(chiSquaredPoint(level, 1));
  normalPoints.set(level, point);
  return point;
}

/** The same for Student's t. */
export function studentPoint(level: number, freedom: number): number {
  return pointOf((t) => betaBelow(freedom / (freedom + t * t), freedom / 2, 0.5), level);
}
