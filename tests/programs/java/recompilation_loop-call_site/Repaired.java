// What changes is in an ordinary field.
public class Repaired {
    static int mask;

    static long run() throws Throwable {
        long sum = 0;
        for (int i = 0; i < 1000; i++) sum += i ^ mask;
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = Integer.parseInt(args[0]);
        long sum = 0;
        for (int phase = 0; phase < 40; phase++) {
            mask = phase;
            for (int i = 0; i < 100 + rounds * 10; i++) sum += run();
        }
        System.out.println(sum);
    }
}
