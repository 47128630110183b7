// Templates, virtual calls and exceptions, with no header so that the IR is all our own.
namespace shapes {

struct Degenerate {};

struct Shape {
    virtual ~Shape() = default;
    virtual double area() const = 0;
};

template <int Sides> class Polygon : public Shape {
  public:
    explicit Polygon(double side) : side(side) {
        if (side <= 0)
            throw Degenerate{};
    }
    double area() const override {
        return side * side * (Sides == 4 ? 1.0 : 0.433);
    }

  private:
    double side;
};

double total_area(double side) {
    try {
        const Polygon<3> triangle(side);
        const Polygon<4> square(side);
        const Shape *all[] = {&triangle, &square};
        double sum = 0;
        for (const Shape *shape : all)
            sum += shape->area();
        return sum;
    } catch (const Degenerate &) {
        return -1;
    }
}

} // namespace shapes
