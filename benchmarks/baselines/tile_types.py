"""The last stage of SLIF's panel classifier: an SVM on grey levels, texture and how horizontal the image is."""

import cv2
import numpy as np
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.baselines.texture import Features, haralick
from slif.decoding import Pixels

GREY_BINS, LONGEST_SIDE = 64, 256


def features(crop: Pixels) -> Features:
    step = max(1, max(crop.shape) // LONGEST_SIDE)
    grey = np.asarray(cv2.cvtColor(crop[::step, ::step], cv2.COLOR_RGB2GRAY), np.uint8)
    histogram = np.bincount(grey.ravel() // (256 // GREY_BINS), minlength=GREY_BINS) / grey.size
    horizontal = np.diff(grey.astype(float), axis=1).var() / (grey.var() + 1e-9)
    return np.concatenate([histogram, haralick(grey), [horizontal]])


def classifier() -> Pipeline:
    return make_pipeline(StandardScaler(), SVC(C=10))
