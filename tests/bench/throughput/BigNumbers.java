// Stresses BigInteger and BigDecimal: factorials, modular powers, digits of pi and compound interest.
// small: 2
// large: 80
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

public class BigNumbers {
    static BigInteger factorial(int n) {
        BigInteger product = BigInteger.ONE;
        for (int i = 2; i <= n; i++) {
            product = product.multiply(BigInteger.valueOf(i));
        }
        return product;
    }

    static BigInteger fibonacci(int n) {
        BigInteger previous = BigInteger.ZERO;
        BigInteger current = BigInteger.ONE;
        for (int i = 1; i < n; i++) {
            BigInteger next = previous.add(current);
            previous = current;
            current = next;
        }
        return current;
    }

    /** The arc tangent of 1/x, times scale. */
    static BigInteger arcCotangent(int x, BigInteger scale) {
        BigInteger sum = BigInteger.ZERO;
        BigInteger power = scale.divide(BigInteger.valueOf(x));
        for (int n = 1; power.signum() != 0; n += 2) {
            BigInteger term = power.divide(BigInteger.valueOf(n));
            sum = n % 4 == 1 ? sum.add(term) : sum.subtract(term);
            power = power.divide(BigInteger.valueOf(x * x));
        }
        return sum;
    }

    static BigInteger pi(int digits) {
        BigInteger scale = BigInteger.TEN.pow(digits);
        return arcCotangent(5, scale).shiftLeft(4).subtract(arcCotangent(239, scale).shiftLeft(2));
    }

    static BigDecimal savings(int months) {
        BigDecimal rate = new BigDecimal("0.035").divide(BigDecimal.valueOf(12), MathContext.DECIMAL128);
        BigDecimal balance = new BigDecimal("1000.00");
        for (int month = 0; month < months; month++) {
            balance = balance.add(balance.multiply(rate)).add(BigDecimal.TEN).setScale(2, RoundingMode.HALF_EVEN);
        }
        return balance;
    }

    public static void main(String[] args) {
        int rounds = Integer.parseInt(args[0]);
        BigInteger modulus = BigInteger.TWO.pow(1279).subtract(BigInteger.ONE);
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            BigInteger large = factorial(1500 + round % 50);
            checksum = checksum * 31 + large.toString().hashCode();
            checksum += fibonacci(5000 + round).modPow(large.mod(modulus).shiftRight(800), modulus).longValue();
            checksum += pi(600 + round % 20).gcd(large).bitLength();
            checksum += savings(1200).toPlainString().hashCode();
        }
        System.out.println(checksum);
    }
}
