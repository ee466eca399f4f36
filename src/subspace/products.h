#pragma once

#include <Eigen/Core>

namespace fg {

// One vector a row.
template <class T>
using RowMatrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
template <class T>
using RowsRef = Eigen::Ref<const RowMatrix<T>>;

// Adds a·bᵀ to `sums`. Unlike Eigen's product, it picks its vector target at run time and can be
// cancelled. If `a` and `b` are the same rows, only the lower triangle is sure to be updated.
void add_dot_products(const RowsRef<float>& a, const RowsRef<float>& b,
                      Eigen::Ref<RowMatrix<float>> sums);
void add_dot_products(const RowsRef<double>& a, const RowsRef<double>& b,
                      Eigen::Ref<RowMatrix<double>> sums);

template <class T>
RowMatrix<T> dot_products(const RowsRef<T>& a, const RowsRef<T>& b) {
  RowMatrix<T> products = RowMatrix<T>::Zero(a.rows(), b.rows());
  add_dot_products(a, b, products);
  return products;
}

}  // namespace fg
