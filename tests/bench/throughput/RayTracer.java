// Stresses small immutable objects and double math: vectors as records, sealed shapes, Optional and recursion.
// small: 100
// large: 620
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

public class RayTracer {
    record Vector(double x, double y, double z) {
        Vector plus(Vector other) {
            return new Vector(x + other.x, y + other.y, z + other.z);
        }

        Vector minus(Vector other) {
            return plus(other.times(-1));
        }

        Vector times(double factor) {
            return new Vector(x * factor, y * factor, z * factor);
        }

        double dot(Vector other) {
            return x * other.x + y * other.y + z * other.z;
        }

        Vector unit() {
            return times(1 / Math.sqrt(dot(this)));
        }
    }

    record Ray(Vector origin, Vector direction) {
        Vector at(double distance) {
            return origin.plus(direction.times(distance));
        }
    }

    record Hit(Shape shape, double distance) {}

    sealed interface Shape permits Sphere, Plane, Disc {
        /** Negative if the ray misses. */
        double distanceAlong(Ray ray);
    }

    record Sphere(Vector centre, double radius) implements Shape {
        public double distanceAlong(Ray ray) {
            Vector toCentre = centre.minus(ray.origin());
            double along = toCentre.dot(ray.direction());
            double square = radius * radius - toCentre.dot(toCentre) + along * along;
            return square < 0 ? -1 : along - Math.sqrt(square);
        }
    }

    record Plane(Vector point, Vector normal) implements Shape {
        public double distanceAlong(Ray ray) {
            return point.minus(ray.origin()).dot(normal) / ray.direction().dot(normal);
        }
    }

    record Disc(Plane plane, double radius) implements Shape {
        public double distanceAlong(Ray ray) {
            double distance = plane.distanceAlong(ray);
            Vector offset = ray.at(distance).minus(plane.point());
            return offset.dot(offset) <= radius * radius ? distance : -1;
        }
    }

    static final Vector LIGHT = new Vector(-1, 2, -1).unit();
    static final List<Shape> SCENE = new ArrayList<>();

    static Vector normalAt(Shape shape, Vector point) {
        if (shape instanceof Sphere sphere) {
            return point.minus(sphere.centre()).unit();
        }
        return shape instanceof Disc disc ? disc.plane().normal() : ((Plane) shape).normal();
    }

    static Optional<Hit> nearestHit(Ray ray) {
        Hit nearest = null;
        for (Shape shape : SCENE) {
            double distance = shape.distanceAlong(ray);
            if (distance > 1e-6 && distance < 1e6 && (nearest == null || distance < nearest.distance())) {
                nearest = new Hit(shape, distance);
            }
        }
        return Optional.ofNullable(nearest);
    }

    static double brightness(Ray ray, int bounces) {
        return nearestHit(ray).map(hit -> shade(ray, hit, bounces)).orElse(0.1);
    }

    static double shade(Ray ray, Hit hit, int bounces) {
        Vector point = ray.at(hit.distance());
        Vector normal = normalAt(hit.shape(), point);
        double diffuse = nearestHit(new Ray(point, LIGHT)).isPresent() ? 0 : Math.max(0, normal.dot(LIGHT));
        if (bounces == 0) {
            return diffuse;
        }
        Vector reflected = ray.direction().minus(normal.times(2 * normal.dot(ray.direction())));
        return 0.7 * diffuse + 0.3 * brightness(new Ray(point, reflected), bounces - 1);
    }

    public static void main(String[] args) {
        int side = Integer.parseInt(args[0]);
        SCENE.add(new Plane(new Vector(0, -1, 0), new Vector(0, 1, 0)));
        for (int i = 0; i < 12; i++) {
            Vector place = new Vector(i % 4 * 2 - 3, i / 4 * 1.5, 6 + i % 3);
            SCENE.add(i % 3 == 2 ? new Disc(new Plane(place, new Vector(0, 0, -1)), 0.8) : new Sphere(place, 0.7));
        }
        long checksum = 0;
        for (int row = 0; row < side; row++) {
            for (int column = 0; column < side; column++) {
                Vector direction = new Vector((double) column / side - 0.5, 0.5 - (double) row / side, 0.8);
                double value = brightness(new Ray(new Vector(0, 1, 0), direction.unit()), 3);
                checksum = checksum * 31 + Math.round(255 * Math.min(1, value));
            }
        }
        System.out.println(checksum);
    }
}
