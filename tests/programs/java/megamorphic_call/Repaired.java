// The common classes are tested for, so each call sees one class.
public class Repaired {
    interface Shape { int area(); }
    static final class Square implements Shape { int side = 3; public int area() { return side * side; } }
    static final class Circle implements Shape { int radius = 2; public int area() { return 3 * radius * radius; } }
    static final class Line implements Shape { int length = 7; public int area() { return length; } }

    static long total(Shape[] shapes) {
        long sum = 0;
        for (Shape shape : shapes) {
            if (shape instanceof Square) sum += ((Square) shape).area();
            else if (shape instanceof Circle) sum += ((Circle) shape).area();
            else sum += shape.area();
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = Integer.parseInt(args[0]);
        Shape[] shapes = new Shape[300];
        for (int i = 0; i < 300; i++) shapes[i] = i % 3 == 0 ? new Square() : i % 3 == 1 ? new Circle() : new Line();
        long sum = 0;
        for (int i = 0; i < rounds * 1000; i++) sum += total(shapes);
        System.out.println(sum);
    }
}
