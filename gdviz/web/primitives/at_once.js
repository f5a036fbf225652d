// Translated functions are quick point by point, so none is tried on arrays.
export default () => null;
