import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;

// C2 takes the call site's target to be constant, and each phase changes it.
public class Faulty {
    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 0));
    static final MethodHandle MASK = SITE.dynamicInvoker();

    static long run() throws Throwable {
        long sum = 0; // finding, origin
        for (int i = 0; i < 1000; i++) sum += i ^ (int) MASK.invokeExact();
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = Integer.parseInt(args[0]);
        long sum = 0;
        for (int phase = 0; phase < 40; phase++) {
            SITE.setTarget(MethodHandles.constant(int.class, phase));
            for (int i = 0; i < 100 + rounds * 10; i++) sum += run();
        }
        System.out.println(sum);
    }
}
