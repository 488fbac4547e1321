apiVersion: v2
name: slif
description: Structured Literature Image Finder, which searches the figures of biomedical papers panel by panel
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
