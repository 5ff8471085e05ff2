// Two layers are left.
public class Repaired {
    static int scale(int[] pair) { return pair[0] * 3 + pair[1]; }
    static int layer2(int[] pair) { return scale(pair) + 1; }
    static int layer1(int[] pair) { return layer2(pair) + 1; }

    static long run(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += layer1(new int[] {i, i & 7}) + 14;
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = Integer.parseInt(args[0]);
        long sum = 0;
        for (int i = 0; i < rounds * 300; i++) sum += run(1000);
        System.out.println(sum);
    }
}
