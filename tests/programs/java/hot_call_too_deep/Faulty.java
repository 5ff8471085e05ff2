// Sixteen layers only pass the call on, which leaves no depth for the one that works.
public class Faulty {
    static int scale(int[] pair) { return pair[0] * 3 + pair[1]; }
    static int layer16(int[] pair) { return scale(pair) + 1; } // finding
    static int layer15(int[] pair) { return layer16(pair) + 1; }
    static int layer14(int[] pair) { return layer15(pair) + 1; }
    static int layer13(int[] pair) { return layer14(pair) + 1; }
    static int layer12(int[] pair) { return layer13(pair) + 1; }
    static int layer11(int[] pair) { return layer12(pair) + 1; }
    static int layer10(int[] pair) { return layer11(pair) + 1; }
    static int layer9(int[] pair) { return layer10(pair) + 1; }
    static int layer8(int[] pair) { return layer9(pair) + 1; }
    static int layer7(int[] pair) { return layer8(pair) + 1; }
    static int layer6(int[] pair) { return layer7(pair) + 1; }
    static int layer5(int[] pair) { return layer6(pair) + 1; }
    static int layer4(int[] pair) { return layer5(pair) + 1; }
    static int layer3(int[] pair) { return layer4(pair) + 1; }
    static int layer2(int[] pair) { return layer3(pair) + 1; }
    static int layer1(int[] pair) { return layer2(pair) + 1; }

    static long run(int count) {
        long sum = 0; // origin
        for (int i = 0; i < count; i++) sum += layer1(new int[] {i, i & 7});
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = Integer.parseInt(args[0]);
        long sum = 0;
        for (int i = 0; i < rounds * 300; i++) sum += run(1000);
        System.out.println(sum);
    }
}
